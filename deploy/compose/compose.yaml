# PostgreSQL, a server, a worker, Prometheus and Grafana on one machine. See
# docs/reference/compose.md.
name: fairsweep

x-confined: &confined
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-fairsweep: &fairsweep
  <<: *confined
  build: {context: ../.., dockerfile: deploy/docker/Dockerfile, target: cpu}
  init: true
  read_only: true
  tmpfs: [/tmp]

x-postgres: &postgres
  <<: *confined
  image: postgres:18-trixie
  user: "999:999"
  networks: [database]

x-lasting: &lasting
  restart: unless-stopped
  logging: {driver: local}

x-health: &health
  interval: 5s
  timeout: 10s
  retries: 6
  start_period: 2m

x-reach-server: &reach-server
  FAIRSWEEP_SERVER: server:7466
  FAIRSWEEP_TLS_CA: /run/secrets/server.crt

services:
  # The only one that is root, to give each secret to the user that reads it.
  secrets:
    <<: *fairsweep
    user: "0:0"
    cap_add: [CHOWN, DAC_OVERRIDE]
    network_mode: none
    command: [bash, /make-secrets.sh, /secrets, "${FAIRSWEEP_HOST:-localhost}"]
    volumes:
      - ./make-secrets.sh:/make-secrets.sh:ro
      - postgres-secrets:/secrets/postgres
      - server-secrets:/secrets/server
      - worker-secrets:/secrets/worker
      - grafana-secrets:/secrets/grafana

  postgres:
    <<: [*postgres, *lasting]
    environment:
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres_password
    shm_size: 256m
    stop_grace_period: 1m
    volumes:
      - postgres-data:/var/lib/postgresql
      - postgres-secrets:/run/secrets:ro
      - ./database.sql:/docker-entrypoint-initdb.d/database.sql:ro
    healthcheck:
      <<: *health
      # Over TCP, which is off while the image sets a new database up.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1]
    depends_on:
      secrets: {condition: service_completed_successfully}

  server:
    <<: [*fairsweep, *lasting]
    command:
      - fairsweep-server
      - --database=host=postgres user=fairsweep dbname=fairsweep passfile=/run/secrets/pgpass
      - --listen=0.0.0.0:7466
      - --tls-cert=/run/secrets/server.crt
      - --tls-key=/run/secrets/server.key
      - --token-file=/run/secrets/admin.token
      - --metrics-listen=0.0.0.0:9466
      - --grafana-url=${GRAFANA_URL:-http://localhost:3000}
    environment: *reach-server
    networks: [default, database]
    ports: ["${FAIRSWEEP_LISTEN:-127.0.0.1:7466}:7466"]
    volumes:
      - server-secrets:/run/secrets:ro
    healthcheck:
      <<: *health
      # A call that passes through TLS and the token's check to the database.
      test: [CMD, fairsweep, --token-file=/run/secrets/admin.token, token, list]
    depends_on:
      postgres: {condition: service_healthy}

  worker-token:
    <<: *fairsweep
    command: [bash, /make-worker-token.sh, /run/secrets/admin.token, /secrets/worker/worker.token]
    environment: *reach-server
    volumes:
      - ./make-worker-token.sh:/make-worker-token.sh:ro
      - server-secrets:/run/secrets:ro
      - worker-secrets:/secrets/worker
    depends_on:
      server: {condition: service_healthy}

  worker:
    <<: [*fairsweep, *lasting]
    entrypoint:
      - fairsweep-worker
      - --token-file=/run/secrets/worker.token
      - --grace=2m
      - --metrics-listen=0.0.0.0:9467
      - --ready-file=/tmp/ready
    command: [--device=cpu]
    environment: *reach-server
    stop_grace_period: 130s
    volumes:
      - worker-cache:/var/cache/fairsweep
      - worker-secrets:/run/secrets:ro
    healthcheck:
      <<: *health
      test: [CMD, test, -e, /tmp/ready]
    depends_on:
      worker-token: {condition: service_completed_successfully}

  prometheus:
    <<: [*confined, *lasting]
    image: prom/prometheus:v3.5.0
    ports: ["${PROMETHEUS_LISTEN:-127.0.0.1:9090}:9090"]
    volumes:
      - prometheus-data:/prometheus
      - ../prometheus:/etc/prometheus:ro
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  # After the server, which creates the views that the role reads.
  grafana-role:
    <<: *postgres
    command:
      - psql
      - --dbname=host=postgres user=postgres dbname=fairsweep passfile=/run/secrets/pgpass
      - --set=ON_ERROR_STOP=1
      - --command=\set password `cat /run/secrets/grafana_database_password`
      - --file=/role.sql
    # In place of the image's volume, of which each start would leave an empty one.
    tmpfs: [/var/lib/postgresql]
    volumes:
      - ../grafana/role.sql:/role.sql:ro
      - postgres-secrets:/run/secrets:ro
    depends_on:
      server: {condition: service_healthy}

  grafana:
    <<: [*confined, *lasting]
    image: grafana/grafana:12.3.3
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_admin_password
      GF_SECURITY_SECRET_KEY__FILE: /run/secrets/grafana_secret_key
      GF_SERVER_ROOT_URL: ${GRAFANA_URL:-http://localhost:3000}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    networks: [default, database]
    ports: ["${GRAFANA_LISTEN:-127.0.0.1:3000}:3000"]
    volumes:
      - grafana-data:/var/lib/grafana
      - grafana-secrets:/run/secrets:ro
      - ../grafana/provisioning:/etc/grafana/provisioning:ro
      - ../grafana/dashboards:/etc/grafana/dashboards:ro
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]
    depends_on:
      grafana-role: {condition: service_completed_successfully}
      prometheus: {condition: service_healthy}

  # `docker compose run --rm client COMMAND` is the fairsweep command, as the administrator.
  client:
    <<: *fairsweep
    profiles: [client]
    entrypoint: [fairsweep, --token-file=/run/secrets/admin.token]
    command: [--help]
    environment: *reach-server
    read_only: false
    tmpfs: []
    volumes:
      - server-secrets:/run/secrets:ro
      - ../../examples:/examples:ro

networks:
  # Workers are not on it.
  database: {internal: true}

volumes:
  postgres-data:
  worker-cache:
  prometheus-data:
  grafana-data:
  postgres-secrets:
  server-secrets:
  worker-secrets:
  grafana-secrets:
