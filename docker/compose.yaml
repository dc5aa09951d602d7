# Tablerock beside Azurite's blob and queue services, for Azure Functions and whatever else needs all three.
# With `docker compose up --wait` running, UseDevelopmentStorage=true reaches each of them from this machine.
name: storage

services:
  tables:
    build: ..
    image: tablerock
    environment:
      TABLEROCK_DEV_ACCOUNT: "true"
    ports:
      - 127.0.0.1:10002:10002
    volumes:
      # Both use one volume, so tables that Azurite left there are imported at the first start.
      - data:/data

  azurite:
    image: mcr.microsoft.com/azure-storage/azurite
    # Azurite cannot turn its table service off, so that gets a port which nothing reaches.
    command: >-
      azurite --location /data --blobHost 0.0.0.0 --queueHost 0.0.0.0 --tablePort 0
      --skipApiVersionCheck --disableTelemetry
    healthcheck:
      test: nc -z 127.0.0.1 10000 && nc -z 127.0.0.1 10001
      interval: 2s
      start_period: 1m
    ports:
      - 127.0.0.1:10000:10000
      - 127.0.0.1:10001:10001
    volumes:
      - data:/data

volumes:
  data:
