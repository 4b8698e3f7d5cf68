# Build from the top of the checkout: docker build --file deploy/docker/Dockerfile .
# Debian's Python is quicker than one built without optimisation, and is the one that the tests use.
FROM debian:12-slim AS base
# FriBiDi lets Pillow shape Thai. Add fonts-noto-cjk to FONTS for Japanese, Chinese and Korean names.
ARG FONTS=fonts-noto-core
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates libfribidi0 python3 tzdata $FONTS \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /source
RUN python3 -m venv /opt/ringside \
    && /opt/ringside/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM base
RUN useradd --uid 10001 --home-dir /var/lib/ringside ringside \
    && install -d -o ringside -g ringside -m 700 /var/lib/ringside
COPY --from=build /opt/ringside /opt/ringside
ENV PATH=/opt/ringside/bin:$PATH RINGSIDE_HOME=/var/lib/ringside PYTHONUNBUFFERED=1
USER ringside
WORKDIR /var/lib/ringside
VOLUME /var/lib/ringside
EXPOSE 8000
ENTRYPOINT ["ringside"]
CMD ["serve", "--host", "0.0.0.0"]
