FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir -c constraints.txt hatchling \
    && pip wheel --no-deps --no-build-isolation --wheel-dir /wheel . \
    && python -m venv /opt/nineteenth \
    && /opt/nineteenth/bin/pip install --no-cache-dir -c constraints.txt /wheel/*.whl

FROM python:3.13-slim
# For names in scripts that the bundled font lacks.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10019 --user-group --no-create-home --shell /usr/sbin/nologin nineteenth \
    && install -d -o nineteenth -g nineteenth -m 700 /app/data
COPY --from=build /opt/nineteenth /opt/nineteenth
ENV PATH=/opt/nineteenth/bin:$PATH
# From here the default DATABASE_PATH is in the volume, even if an env file sets it to nothing.
WORKDIR /app
VOLUME /app/data
USER 10019:10019
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["nineteenth", "status"]
ENTRYPOINT ["nineteenth"]
