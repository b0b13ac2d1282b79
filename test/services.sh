# shellcheck shell=bash
# Starts and stops the services of test/run.sh. Each service listens on loopback only, and its address is exported
# in a WENJI_TEST_ variable. If that variable is already set, the service is not started.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/wenji
scratch=$(mktemp -d)
stops=()
skipped=()
WENJI_TEST_PASSWORD=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
export WENJI_TEST_PASSWORD

stop_services() {
  for stop in ${stops[@]+"${stops[@]}"}; do "$stop" || true; done
  rm -rf "$scratch"
}
trap stop_services EXIT
trap 'exit 130' INT TERM

if [[ ${CI:-} == true ]]; then export WENJI_TEST_STRICT=1; fi

# missing SERVICE ADVICE records that a service's tests are skipped. With WENJI_TEST_STRICT, it ends the run instead.
missing() {
  if [[ -n ${WENJI_TEST_STRICT:-} ]]; then
    echo "$1 is needed, and could not be started: $2." >&2
    exit 1
  fi
  skipped+=("Skipped the tests that need $1: $2.")
}

# unprivileged COMMAND... runs a command as a user other than root, because database servers refuse to run as root.
if ((EUID == 0)); then
  chown nobody "$scratch"
  cache=/var/cache/wenji # root's own home is closed to other users
  unprivileged() { (cd "$scratch" && setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"); }
else
  unprivileged() { "$@"; }
fi

# conda_install NAME PACKAGE puts a package in $cache/NAME.
conda_install() {
  command -v micromamba >/dev/null || return 1
  echo "Installing $2 into $cache/$1" >&2
  micromamba create --yes --quiet --prefix "$cache/$1" --override-channels --channel conda-forge "$2" >&2
}

listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

free_port() {
  local port=$((20000 + RANDOM % 10000))
  while listening "$port"; do port=$((port + 1)); done
  echo "$port"
}

compose() { docker compose --file test/compose.yaml --project-name "wenji-test-$$" "$@"; }
stop_compose() { compose down --volumes --timeout 1; }
has_docker() { docker info >/dev/null 2>&1 && docker compose version >/dev/null 2>&1; }

# start SERVICE PORT starts a service in Docker or else from local programs, and sets $address.
start() {
  if has_docker; then
    stops+=(stop_compose)
    compose up --detach --wait "$1" && address=$(compose port "$1" "$2")
  else
    address=127.0.0.1:$(free_port)
    "start_local_$1" "${address#*:}"
  fi
}

start_postgres() {
  [[ -z ${WENJI_TEST_POSTGRES:-} ]] || return 0
  start postgres 5432 && export WENJI_TEST_POSTGRES="postgres://postgres:$WENJI_TEST_PASSWORD@$address/postgres?sslmode=disable"
}

start_redis() {
  [[ -z ${WENJI_TEST_REDIS:-} ]] || return 0
  start redis 6379 && export WENJI_TEST_REDIS="redis://:$WENJI_TEST_PASSWORD@$address"
}

start_local_redis() {
  local program
  program=$(command -v redis-server || command -v valkey-server) || program=$cache/redis/bin/redis-server
  [[ -x $program ]] || conda_install redis redis-server || return 1
  export WENJI_TEST_REDIS_PROGRAM=$program
  "$program" - >"$scratch/redis.log" <<<"bind 127.0.0.1
    port $1
    requirepass $WENJI_TEST_PASSWORD
    dir $scratch
    save ''" &
  redis_pid=$!
  stops+=(stop_local_redis)
  until listening "$1"; do
    kill -0 "$redis_pid" 2>/dev/null || { cat "$scratch/redis.log" >&2 && return 1; }
    sleep 0.1
  done
}

stop_local_redis() { kill "$redis_pid" && wait "$redis_pid"; }

find_postgres() {
  local program
  for program in "$(command -v pg_ctl)" /usr/lib/postgresql/*/bin/pg_ctl /usr/pgsql-*/bin/pg_ctl "$cache/postgres/bin/pg_ctl"; do
    postgres_bin=${program%/*}
    if [[ -x $postgres_bin/postgres ]] && unprivileged test -x "$program"; then return 0; fi
  done
  return 1
}

start_local_postgres() {
  find_postgres || { conda_install postgres postgresql && find_postgres; } || return 1
  export WENJI_TEST_POSTGRES_BIN=$postgres_bin
  echo "$WENJI_TEST_PASSWORD" | unprivileged tee "$scratch/password" >/dev/null
  unprivileged "$postgres_bin/initdb" --pgdata "$scratch/postgres" --username postgres --pwfile "$scratch/password" \
    --auth scram-sha-256 --encoding UTF8 --locale C --no-sync >/dev/null || return 1
  stops+=(stop_local_postgres)
  unprivileged "$postgres_bin/pg_ctl" start --silent --pgdata "$scratch/postgres" --log "$scratch/postgres.log" \
    -o "-h 127.0.0.1 -p $1 -k '' -c max_connections=300" || { cat "$scratch/postgres.log" >&2 && return 1; }
}

stop_local_postgres() { unprivileged "$postgres_bin/pg_ctl" stop --silent --pgdata "$scratch/postgres" --mode immediate; }

# In Docker the engine has the IK plugin for Chinese. WENJI_TEST_IK then forbids skipping the tests that need it.
start_search() {
  [[ -z ${WENJI_TEST_SEARCH:-} ]] || return 0
  if has_docker; then export WENJI_TEST_IK=1; fi
  start search 9200 && export WENJI_TEST_SEARCH="http://$address"
}

start_local_search() {
  local home=$cache/opensearch/libexec/opensearch folder=$scratch/search
  [[ -d $home ]] || conda_install opensearch opensearch || return 1
  mkdir -p "$home/plugins"
  unprivileged mkdir "$folder"
  unprivileged cp -r "$home/config" "$folder/config"
  unprivileged sed -i.old -e '/gc.log/d' -e "s|=logs/|=$folder/|" -e "s|Path=data|Path=$folder|" "$folder/config/jvm.options"
  unprivileged env OPENSEARCH_PATH_CONF="$folder/config" OPENSEARCH_JAVA_HOME="$cache/opensearch/lib/jvm" OPENSEARCH_TMPDIR="$folder" \
    OPENSEARCH_JAVA_OPTS="-Xms768m -Xmx768m" "$home/bin/opensearch" --pidfile "$folder/pid" \
    -E discovery.type=single-node -E network.host=127.0.0.1 -E http.port="$1" -E transport.port="$(free_port)" \
    -E path.data="$folder/data" -E path.logs="$folder/logs" -E cluster.routing.allocation.disk.threshold_enabled=false >"$scratch/search.log" 2>&1 &
  search_pid=$!
  stops+=(stop_local_search)
  until grep -qs 'recovered \[0\] indices' "$scratch/search.log" && listening "$1"; do
    kill -0 "$search_pid" 2>/dev/null || { tail -n 30 "$scratch/search.log" >&2 && return 1; }
    sleep 0.3
  done
}

stop_local_search() { kill "$(cat "$scratch/search/pid")" && wait "$search_pid"; }

start_s3() {
  [[ -z ${WENJI_TEST_S3:-} ]] || return 0
  start s3 8333 && export WENJI_TEST_S3="http://wenji:$WENJI_TEST_PASSWORD@$address/wenji-test"
}

start_local_s3() {
  local program part ports=()
  program=$(command -v weed) || program=$cache/seaweedfs/bin/weed
  [[ -x $program ]] || conda_install seaweedfs seaweedfs || return 1
  for part in {master,volume,filer}.port{,.grpc} s3.port.grpc; do ports+=("-$part=$(free_port)"); done
  mkdir "$scratch/s3"
  AWS_ACCESS_KEY_ID=wenji AWS_SECRET_ACCESS_KEY=$WENJI_TEST_PASSWORD "$program" -logtostderr server -dir="$scratch/s3" -ip=127.0.0.1 "${ports[@]}" \
    -s3 -s3.port="$1" -s3.port.iceberg=0 -filer.localSocket="$scratch/filer.sock" -s3.localSocket="$scratch/s3.sock" \
    -master.electionTimeout=1s -master.volumeSizeLimitMB=64 -volume.max=100 -volume.minFreeSpace=0 >"$scratch/s3.log" 2>&1 &
  s3_pid=$!
  stops+=(stop_local_s3)
  until listening "$1"; do
    kill -0 "$s3_pid" 2>/dev/null || { tail -n 30 "$scratch/s3.log" >&2 && return 1; }
    sleep 0.2
  done
}

stop_local_s3() { { kill -KILL "$s3_pid" && wait "$s3_pid"; } 2>/dev/null; }

# find_program VARIABLE NAME exports the path of a program that tests start by themselves. It installs a missing one.
find_program() {
  local program
  program=$(command -v "${!1:-$2}") || program=$cache/$2/bin/$2
  [[ -x $program ]] || conda_install "$2" "$2" || return 1
  export "$1=$program"
}

# The tests' configuration of OpenLDAP names Debian's folders for schemas and modules.
find_slapd() {
  [[ -d /etc/ldap/schema && -d /usr/lib/ldap ]] || return 1
  WENJI_TEST_SLAPD=$(command -v "${WENJI_TEST_SLAPD:-/usr/sbin/slapd}") && export WENJI_TEST_SLAPD
}

find_browser() {
  local name
  for name in "${WENJI_TEST_BROWSER:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if WENJI_TEST_BROWSER=$(command -v "$name"); then
      export WENJI_TEST_BROWSER
      return 0
    fi
  done
  return 1
}

find_axe() {
  local script=${WENJI_TEST_AXE:-$PWD/node_modules/axe-core/axe.min.js}
  [[ -f $script ]] || { command -v npm >/dev/null && npm ci --silent; } || return 1
  export WENJI_TEST_AXE=$script
}
