apiVersion: 1
contactPoints:
  - orgId: 1
    name: oddwatch anomalies
    receivers:
      - uid: oddwatch-anomalies
        type: ${ALERT_WEBHOOK_TYPE}
        # The alert ends after a fixed time, which says nothing about the scene.
        disableResolveMessage: true
        settings:
          url: ${ALERT_WEBHOOK_URL}
  - orgId: 1
    name: oddwatch health
    receivers:
      - uid: oddwatch-health
        type: ${ALERT_WEBHOOK_TYPE}
        disableResolveMessage: false
        settings:
          url: ${ALERT_WEBHOOK_URL}
