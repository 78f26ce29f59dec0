FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip -pl cli -am package

# Not Alpine: the launcher's memory settings are for glibc.
FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home halom \
    && install -d -o halom -g halom /data /keys \
    && ln -s /opt/halom/halom /usr/local/bin/halom
COPY --from=build /src/cli/target/dist/halom/halom /opt/halom
USER 10001
WORKDIR /data
ENV HALOM_DATA_DIR=/data
EXPOSE 7411 7412 7413
ENTRYPOINT ["halom"]
CMD ["--help"]
