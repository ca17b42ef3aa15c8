# Run "npm run build" first. There is no RUN step, so any architecture builds without emulation.
ARG BASE=docker.io/library/node:24-alpine
FROM ${BASE}
COPY dist/my-function /function.js
USER nobody
ENTRYPOINT ["node", "/function.js"]
CMD []
