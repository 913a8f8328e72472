# One image for the engine and the three services: the package on a JRE. Build it from the root.
FROM maven:3.9.10-eclipse-temurin-21 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B --no-transfer-progress package -pl infra -am -Dmaven.test.skip \
    && mkdir /package \
    && tar -xzf infra/target/seckill-*.tar.gz --strip-components=1 -C /package

FROM eclipse-temurin:21.0.7_6-jre-noble
# A new volume inherits its owner from the directory on which it is first mounted.
RUN useradd --uid 10001 --user-group seckill \
    && install -d -o seckill -g seckill /data \
       /secrets/engine /secrets/postgres /secrets/services /secrets/gateway /secrets/grafana
COPY --from=build /package /opt/seckill
ENV PATH=/opt/seckill/bin:$PATH
USER 10001
ENTRYPOINT []
CMD ["seckill", "--help"]
