apiVersion: 1
providers:
  - name: oddwatch
    folder: oddwatch
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
