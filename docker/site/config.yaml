# The service's config in the container: see docs/configuration.md. This folder is mounted at
# /etc/oddwatch, so a model that lies in it is named by its relative path.
public_url: ${ODDWATCH_PUBLIC_URL}
device: ${ODDWATCH_DEVICE:-auto}

# Add cameras on the page, or here, with their passwords in .env.
cameras:
  # gate:
  #   url: rtsp://viewer:${GATE_PASSWORD}@camera.example/stream
