FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -pl cli -am -DskipChecks -Dmaven.test.skip package

FROM eclipse-temurin:25-jre
COPY --from=build /source/cli/target/tablerock /opt/tablerock
RUN /opt/tablerock/bin/tablerock warm-up /tmp/warm-up \
    && rm -r /tmp/warm-up \
    && useradd --system --uid 10002 tablerock \
    && install -d -o tablerock /data
ENV PATH=/opt/tablerock/bin:$PATH TABLEROCK_HOST=0.0.0.0 TABLEROCK_DATA=/data
USER tablerock
VOLUME /data
EXPOSE 10002
ENTRYPOINT ["tablerock"]
CMD ["serve"]
