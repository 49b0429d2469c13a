# From the repository's root: docker build -f examples/deploy/Dockerfile -t gatewright .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path crates/cli --root /usr/local

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 /data
COPY --from=build /usr/local/bin/gatewright /usr/local/bin/
USER 10001
WORKDIR /data
ENV GATEWRIGHT_LISTEN=0.0.0.0:8484
EXPOSE 8484
ENTRYPOINT ["gatewright"]
CMD ["serve"]
