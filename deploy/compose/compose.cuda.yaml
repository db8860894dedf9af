# Gives the worker every NVIDIA GPU. docs/reference/compose.md shows how to add this file.
services:
  worker:
    build: {target: cuda}
    image: fairsweep-worker-cuda
    # Built when it is missing, like the others, so that all stay at one release.
    pull_policy: never
    command: [--device=cuda]
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: all, capabilities: [gpu]}
