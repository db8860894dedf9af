apiVersion: 1
providers:
  - name: fairsweep
    folder: fairsweep
    type: file
    options:
      path: /etc/grafana/dashboards
