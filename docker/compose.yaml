# docker compose up --build -d        the server alone
# docker compose up --build -d web    in its place, one that browsers can join too; run scripts/build web first
name: overtick

services:
  server: &server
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

  web:
    <<: *server
    profiles: [web]
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: web
    image: overtick-server-web
    ports:
      - "28128:28128/udp"
      - "28180:28180/tcp"
      - "28180:28180/udp"

volumes:
  data:
