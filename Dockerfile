# Any image with Maven and a JDK 25, and any Debian.
ARG BUILD_IMAGE=docker.io/library/maven:3.9-eclipse-temurin-25
ARG BASE_IMAGE=docker.io/library/debian:trixie-slim

# The jars are the same for every platform, so Maven never runs under emulation.
FROM --platform=$BUILDPLATFORM $BUILD_IMAGE AS jars
WORKDIR /source
COPY . .
RUN mvn -B -q -pl cli -am -DskipChecks -Dmaven.test.skip package

FROM $BUILD_IMAGE AS trimmed
RUN apt-get update && apt-get install -y --no-install-recommends binutils zip
RUN jlink --output /opt/java --compress zip-9 --strip-java-debug-attributes --no-header-files --no-man-pages \
        --add-modules java.base,java.logging,java.naming,java.net.http,java.xml,jdk.management,jdk.naming.dns,jdk.unsupported \
    && strip /opt/java/lib/*.so /opt/java/lib/server/*.so \
    && /opt/java/bin/java -Xshare:dump >/dev/null
COPY --from=jars /source/cli/target/tablerock /opt/tablerock
COPY docker/trim-bouncycastle /
RUN sh /trim-bouncycastle /opt/tablerock/lib
RUN case $(uname -m) in x86_64) rocksdb=linux64 netty=x86_64 ;; aarch64) rocksdb=linux-aarch64 netty=aarch_64 ;; *) exit 1 ;; esac \
    && find /opt/tablerock/lib/native -type f ! -name "*-$rocksdb.so" ! -name "*_$netty.so" -delete \
    && strip /opt/tablerock/lib/native/librocksdbjni-* \
    && chmod -R a+rX /opt/tablerock

FROM $BASE_IMAGE
# BusyBox's wget is the one that Azurite's image has, and far smaller than GNU's. It calls openssl for HTTPS.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends busybox netcat-openbsd openssl tini \
    && ln -s /usr/bin/busybox /usr/local/bin/wget \
    && apt-get clean \
    && rm -rf /usr/bin/tini-static /var/lib/apt/lists/* /var/cache/debconf/* /var/lib/dpkg/*-old /var/log/apt /var/log/dpkg.log \
    && groupadd --gid 10002 tablerock \
    && useradd --uid 10002 --gid 10002 --no-log-init --home-dir /data tablerock \
    && install -d -o tablerock -g root -m 775 /data
COPY --from=trimmed /opt/java /opt/java
COPY --from=trimmed /opt/tablerock /opt/tablerock
COPY docker/entrypoint /usr/local/bin/tablerock
ENV JAVA_HOME=/opt/java LANG=C.UTF-8
RUN chmod 755 /usr/local/bin/tablerock \
    && ln -s tablerock /usr/local/bin/azurite \
    && ln -s tablerock /usr/local/bin/azurite-table \
    && tablerock warm-up \
    && test -s /opt/tablerock/lib/classes.jsa

# The server writes down its URL, so the health check follows any port or scheme. /dev/shm works with --read-only.
ENV TABLEROCK_HOST=0.0.0.0 TABLEROCK_DATA=/data TABLEROCK_URL_FILE=/dev/shm/tablerock.url
HEALTHCHECK --interval=2s --timeout=5s --start-period=10m \
    CMD wget -q -O - --proxy off --no-check-certificate "$(cat "$TABLEROCK_URL_FILE")/-/health" || exit 1
WORKDIR /data
VOLUME /data
EXPOSE 10002
# There is no USER: the entry point needs root to take over a volume, and gives it up before it starts the server.
ENTRYPOINT ["tablerock"]
CMD ["serve"]
