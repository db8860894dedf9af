#!/usr/bin/env bash
# make-secrets.sh FOLDER HOST: makes each secret that is missing, in the subfolder of each service
# that needs it and for that service's user alone. HOST is the server's name on the network.
set -euo pipefail
shopt -s inherit_errexit
umask 077

cd "$1"
host=$2
declare -A user=([postgres]=999 [server]=10001 [worker]=10001 [grafana]=472)

if [[ $host =~ ^[0-9.]+$ ]]; then
  names=IP:$host
elif [[ $host =~ ^[A-Za-z0-9.-]+$ ]]; then
  names=DNS:$host
else
  echo "FAIRSWEEP_HOST must be a host's name or an IPv4 address, with no port, not '$host'" >&2
  exit 2
fi
names+=,DNS:server,DNS:localhost,IP:127.0.0.1

# put SERVICE/NAME TEXT: writes the file whole or not at all.
put() {
  rm -f "$1.new"
  echo "$2" >"$1.new"
  chown "${user[${1%/*}]}" "$1.new"
  sync "$1.new"
  mv "$1.new" "$1"
}

for file in postgres/{postgres,server_database,grafana_database}_password server/admin.token \
  grafana/grafana_{admin_password,secret_key}; do
  if [[ ! -s $file ]]; then
    secret=$(openssl rand -hex 32)
    put "$file" "$secret"
  fi
done
put postgres/pgpass "*:*:*:postgres:$(<postgres/postgres_password)"
put server/pgpass "*:*:*:fairsweep:$(<postgres/server_database_password)"
put grafana/grafana_database_password "$(<postgres/grafana_database_password)"

if [[ ! -s server/server.key || ! -s server/server.crt || $(cat server/names 2>/dev/null) != "$names" ]]; then
  rm -f server/names
  key=$(openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256)
  put server/server.key "$key"
  certificate=$(openssl req -x509 -key server/server.key -days 3650 -subj /CN=fairsweep \
    -addext "subjectAltName=$names")
  put server/server.crt "$certificate"
  put server/names "$names"
  echo "Made a certificate for $names"
fi
put worker/server.crt "$(<server/server.crt)"

# The worker's token is written later, by a service that is not root.
chown "${user[worker]}" worker
