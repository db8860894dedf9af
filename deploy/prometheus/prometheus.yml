# For Compose. docs/reference/monitoring.md shows other ways to find the servers and the workers.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# A name has an address for each container of its service.
scrape_configs:
  - job_name: fairsweep-server
    dns_sd_configs:
      - {names: [server], type: A, port: 9466, refresh_interval: 15s}
  - job_name: fairsweep-worker
    dns_sd_configs:
      - {names: [worker], type: A, port: 9467, refresh_interval: 15s}
