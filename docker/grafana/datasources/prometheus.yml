apiVersion: 1
datasources:
  - name: Prometheus (oddwatch)
    uid: oddwatch-prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    isDefault: true
    jsonData:
      # The scrape interval.
      timeInterval: 2s
      # Or each rule would be listed twice: Prometheus has them too.
      manageAlerts: false
