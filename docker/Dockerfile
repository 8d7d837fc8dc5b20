# Build from the top of the repository:  docker build -f docker/Dockerfile -t overtick-server .
# For play in a browser too, run scripts/build web first, and add --target web.
ARG BASE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE} AS source
RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc libc6-dev \
    && { python -c 'import os, sys, sysconfig; sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' \
         || apt-get install -y --no-install-recommends python3-dev; }
WORKDIR /source
COPY . .

FROM source AS build
RUN scripts/install-server /opt/overtick \
    && /opt/overtick/bin/overtick-server --version | grep compiled \
    && /opt/overtick/bin/python -m pip uninstall -y pip setuptools

FROM source AS build-web
RUN scripts/install-server --web /opt/overtick \
    && /opt/overtick/bin/overtick-server --version | grep compiled \
    && /opt/overtick/bin/python -m pip uninstall -y pip setuptools

FROM ${BASE} AS runtime
RUN useradd --uid 10001 --user-group --no-log-init overtick \
    && install -d -o overtick -g overtick /data /data/config /data/data /data/data/maps
# With the server's own key, overtick-admin needs no set-up in here.
ENV PATH=/opt/overtick/bin:$PATH \
    OVERTICK_HOME=/data \
    OVERTICK_ADMIN_KEY_FILE=/data/data/server/key.json
USER 10001
VOLUME /data
EXPOSE 28128/udp
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=2 CMD ["overtick-server", "--health"]
ENTRYPOINT ["overtick-server"]

FROM runtime AS web
COPY --from=build-web /opt/overtick /opt/overtick
ENV OVERTICK_WEB=0.0.0.0:28180
EXPOSE 28180/tcp 28180/udp

# The last target is the default, and builds nothing of the other.
FROM runtime AS server
COPY --from=build /opt/overtick /opt/overtick
