# A server list, from the same image as the game's server:  docker compose up --build -d
name: overtick-list

services:
  list:
    build:
      context: ../..
      dockerfile: docker/Dockerfile
    image: overtick-server
    entrypoint: [overtick-list]
    # Behind an https proxy on this machine, use: --http 127.0.0.1:8080 --trust-proxy 127.0.0.1
    command: [--http, "0.0.0.0:8080"]
    # A server is listed at the address that it connects from, which a published port can hide.
    network_mode: host
    ulimits:
      nofile: 30000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8080/', timeout=5)"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"
