# docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  oddwatch:
    # A name of its own, or Compose would start the CPU image that it built before.
    image: oddwatch-gpu
    pull_policy: build
    build:
      target: gpu
    environment:
      # "auto" would fall back to the CPU in silence.
      ODDWATCH_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
