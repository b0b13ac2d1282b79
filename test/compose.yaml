# The services that test/run.sh starts where a Docker engine answers.
services:
  postgres:
    image: postgres:17-alpine
    command: -c max_connections=300
    environment:
      POSTGRES_PASSWORD: ${WENJI_TEST_PASSWORD:?test/run.sh sets this}
    ports:
      - 127.0.0.1::5432
    tmpfs:
      - /var/lib/postgresql/data
    healthcheck:
      # By TCP, because the server that first fills the folder listens only on a socket.
      test: pg_isready --host 127.0.0.1 --username postgres
      interval: 1s
      retries: 60
  redis:
    image: redis:7.4-alpine
    command: [redis-server, --save, "", --requirepass, "${WENJI_TEST_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${WENJI_TEST_PASSWORD}
    ports:
      - 127.0.0.1::6379
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 1s
      retries: 60
