#!/bin/sh
# Prometheus reads neither a token nor a target's label from the environment. A secret file on the
# host would have to be readable by everyone, since this container's user is not its owner.
set -eu

(umask 077 && printf %s "$ODDWATCH_METRICS_TOKEN" > /tmp/metrics-token)
printf '[{"targets": ["oddwatch:8000"], "labels": {"public_url": "%s"}}]\n' \
    "${ODDWATCH_PUBLIC_URL%/}" > /targets/oddwatch.json

exec prometheus "$@"
