# The service, on a network whose only way out is the proxy. docs/deployment.md has the first steps.
name: lazaret

x-lazaret: &lazaret
  build: .
  image: lazaret
  init: true
  restart: unless-stopped
  secrets: [grant-key]

services:
  lazaret:
    <<: *lazaret
    command: [serve]
    networks: [inside]
    depends_on:
      proxy: {condition: service_started}
      clamd: {condition: service_healthy}
    # gVisor makes namespaces and mounts /proc, which the default profiles forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined, no-new-privileges]
    cap_drop: [ALL]
    stop_grace_period: 4m
    volumes:
      - home:/var/lib/lazaret
      - cache:/var/cache/lazaret
      - ./deploy/compose-settings.yaml:/var/lib/lazaret/settings.yaml:ro

  proxy:
    <<: *lazaret
    command: [proxy, --bind, 0.0.0.0]
    networks: [inside, outside]
    security_opt: [no-new-privileges]
    cap_drop: [ALL]
    volumes:
      - ./deploy/compose-settings.yaml:/var/lib/lazaret/settings.yaml:ro

  # clamd reads hostile files, so it has no way out. It loads new signatures when they appear.
  clamd:
    image: clamav/clamav:stable
    restart: unless-stopped
    networks: [inside]
    environment: {CLAMAV_NO_FRESHCLAMD: "true", CLAMD_CONF_AlertExceedsMax: "yes"}
    volumes: ["signatures:/var/lib/clamav"]

  freshclam:
    image: clamav/clamav:stable
    restart: unless-stopped
    networks: [outside]
    environment: {CLAMAV_NO_CLAMD: "true", FRESHCLAM_CHECKS: "12"}
    healthcheck: {disable: true}
    volumes: ["signatures:/var/lib/clamav"]

  # An internal network cannot publish a port, so this relays one, inwards only.
  entrance:
    image: alpine/socat
    restart: unless-stopped
    command: ["TCP-LISTEN:8080,fork,reuseaddr", "TCP:lazaret:8080"]
    networks: [inside, outside]
    ports: ["127.0.0.1:8080:8080"]
    user: nobody
    cap_drop: [ALL]

networks:
  inside: {internal: true}
  outside: {}

volumes: {home: {}, cache: {}, signatures: {}}

secrets:
  grant-key: {file: ./grant-key}
