# docker compose up --build -d
name: overtick

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: overtick-server
    ports:
      - "28128:28128/udp"
    environment:
      # These win over /data/config/server.toml. server.example.toml lists every setting.
      OVERTICK_BOTS: "4"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
