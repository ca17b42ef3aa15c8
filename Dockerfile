# One function's image. The build context is dist/; `make images` supplies the arguments.
ARG BASE=docker.io/library/node:24-alpine
FROM ${BASE}

ARG FUNCTION
ARG VERSION
ARG DESCRIPTION
LABEL org.opencontainers.image.title="truce-${FUNCTION}" \
      org.opencontainers.image.description="${DESCRIPTION}" \
      org.opencontainers.image.version="${VERSION}"

# There is no RUN step, so an image for another architecture builds without emulation.
COPY truce-${FUNCTION} /function.js
USER nobody
# The exec form lets `--help` through, which `kpt fn doc` needs.
ENTRYPOINT ["node", "/function.js"]
CMD []
