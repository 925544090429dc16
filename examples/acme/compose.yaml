services:
  web:
    build: .
    environment:
      ACME_MAX_BODY: 524288
  proxy:
    image: nginx:1.28
    ports: ["80:80"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf"]
