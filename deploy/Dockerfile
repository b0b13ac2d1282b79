# From the repository's root: docker build --file deploy/Dockerfile --tag wenji .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /wenji . && mkdir -p /root-of/data /root-of/tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /root-of/ /
COPY --from=build /wenji /wenji
USER 65532:65532
ENV WENJI_DATA=/data WENJI_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/wenji"]
CMD ["serve"]
