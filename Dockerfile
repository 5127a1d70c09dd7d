FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /larkgate .

FROM alpine:3.22
RUN adduser -D -u 10001 -h /data larkgate
COPY --from=build /larkgate /usr/local/bin/larkgate
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV LARKGATE_LISTEN=0.0.0.0:8080 LARKGATE_DATA_DIR=/data
EXPOSE 8080
HEALTHCHECK --interval=15s --start-period=30s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["larkgate"]
CMD ["serve"]
