name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The runner has Docker and Chrome, so this uses test/compose.yaml: PostgreSQL, Redis, and Elasticsearch with IK.
  containers:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Let Chrome make its sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get install --yes nginx-light
      - run: test/run.sh
        env:
          WENJI_TEST_BROWSER: google-chrome
