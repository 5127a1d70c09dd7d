# Two instances on PostgreSQL and Redis. Put LARKGATE_APP_ID, LARKGATE_APP_SECRET
# and POSTGRES_PASSWORD (letters and digits) in .env, then: docker compose up -d --build
x-larkgate: &larkgate
  build: .
  env_file: .env
  environment:
    LARKGATE_LISTEN: 0.0.0.0:8080
    LARKGATE_DATABASE_URL: postgres://larkgate:${POSTGRES_PASSWORD:?set it in .env}@postgres/larkgate?sslmode=disable
    LARKGATE_REDIS_URL: redis://redis:6379/0
  # volumes: ["./larkgate.yaml:/data/larkgate.yaml:ro"] # user 10001 must be able to read it
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  larkgate-1:
    <<: *larkgate
    ports: ["127.0.0.1:8081:8080"]
  larkgate-2:
    <<: *larkgate
    ports: ["127.0.0.1:8082:8080"]

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: larkgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the first start has a spell in which only the socket answers.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, larkgate]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    # Nothing in it has to last.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl]
    restart: unless-stopped

volumes:
  postgres:
