# PostgreSQL and the four services. docs/deployment.md says how to write the three secrets into .env.
name: fabricbench

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  stop_grace_period: 30s

x-healthcheck: &healthcheck
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 2m

x-environment: &environment
  FABRICBENCH_SERVICE_TOKEN: ${FABRICBENCH_SERVICE_TOKEN:?put a secret of 16 characters or more in .env}
  FABRICBENCH_SCHEDULER_ADDRESS: scheduler-service:9090
  FABRICBENCH_RESULTS_ADDRESS: results-service:9091

x-database: &database
  FABRICBENCH_DATABASE_URL: jdbc:postgresql://postgresql:5432/fabricbench
  FABRICBENCH_DATABASE_USER: fabricbench
  FABRICBENCH_DATABASE_PASSWORD: &password ${FABRICBENCH_DATABASE_PASSWORD:?put a password in .env}

services:
  postgresql:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_DB: fabricbench
      POSTGRES_USER: fabricbench
      POSTGRES_PASSWORD: *password
    expose: ["5432"]
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      <<: *healthcheck
      # Over TCP, since the server that the image starts for its set-up has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fabricbench]

  results-service:
    <<: *service
    build: {context: ., target: results}
    environment:
      <<: [*environment, *database]
    depends_on:
      postgresql: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:9191/actuator/health/readiness"]

  scheduler-service:
    <<: *service
    build: {context: ., target: scheduler}
    environment:
      <<: [*environment, *database]
    depends_on:
      postgresql: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:9190/actuator/health/readiness"]

  # --scale emulator-worker=N gives more.
  emulator-worker:
    <<: *service
    build: {context: ., target: worker}
    mem_limit: ${FABRICBENCH_WORKER_MEMORY:-4g}
    environment:
      <<: *environment
      FABRICBENCH_WORKER_THREADS: ${FABRICBENCH_WORKER_THREADS:-2}
    depends_on:
      scheduler-service: {condition: service_healthy}
      results-service: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:9192/actuator/health/readiness"]

  gateway-service:
    <<: *service
    build: {context: ., target: gateway}
    environment:
      <<: *environment
      FABRICBENCH_ADMIN_TOKEN: ${FABRICBENCH_ADMIN_TOKEN:?put a secret of 16 characters or more in .env}
    ports: ["${FABRICBENCH_PUBLISH:-127.0.0.1:8080}:8080"]
    depends_on:
      scheduler-service: {condition: service_healthy}
      results-service: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8080/actuator/health/readiness"]

volumes:
  postgresql:
