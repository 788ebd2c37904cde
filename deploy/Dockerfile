# From the project's root: docker build -f deploy/Dockerfile -t bivouac .
FROM debian:12 AS build
COPY . /source
RUN /source/run package

FROM debian:12-slim
COPY --from=build /source/build/bivouac_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/bivouac_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/*.deb \
    && useradd --system --uid 900 bivouac && install -d -o bivouac -m 0700 /data /backups
USER bivouac
WORKDIR /data
VOLUME /data /backups
ENV BIVOUAC_LISTEN=0.0.0.0:8080 BIVOUAC_DB=/data/bivouac.db BIVOUAC_BACKUP_DIR=/backups \
    BIVOUAC_SCENARIOS=/etc/bivouac/scenarios
EXPOSE 8080
ENTRYPOINT ["bivouac"]
CMD ["serve"]
