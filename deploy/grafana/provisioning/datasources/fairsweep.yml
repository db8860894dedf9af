# The dashboards find these by their uids.
apiVersion: 1
datasources:
  - name: fairsweep database
    uid: fairsweep-postgres
    type: grafana-postgresql-datasource
    url: postgres:5432
    user: fairsweep_grafana
    jsonData:
      database: fairsweep
      sslmode: disable
      postgresVersion: 1500
      # The default of 100 is all that PostgreSQL allows, the servers' included.
      maxOpenConns: 4
      maxIdleConns: 2
      maxIdleConnsAuto: false
    secureJsonData:
      password: $__file{/run/secrets/grafana_database_password}
  - name: fairsweep Prometheus
    uid: fairsweep-prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    jsonData:
      timeInterval: 15s # Prometheus's scrape_interval.
