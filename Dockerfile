# Any image with Python 3.11 or later, and its venv module, will do.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
RUN python3 -m venv /opt/passgo
WORKDIR /source
COPY requirements/serve.txt requirements/
RUN /opt/passgo/bin/pip install --no-cache-dir -r requirements/serve.txt
COPY pyproject.toml README.md ./
COPY clients/js/dist/passgo.js clients/js/dist/
COPY passgo passgo
COPY service service
RUN /opt/passgo/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --create-home passgo && install -d -o passgo /data
COPY --from=build /opt/passgo /opt/passgo
ENV PATH=/opt/passgo/bin:/usr/local/bin:/usr/bin:/bin \
    PASSGO_DATABASE=/data/passgo.sqlite3 \
    PASSGO_VOLUME=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, http.client as h, service.settings as s; c = h.HTTPConnection('127.0.0.1', s.default_port(os.environ), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["passgo", "serve", "--host", "0.0.0.0"]
