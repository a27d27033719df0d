# From the root of the checkout: docker build -f deploy/Dockerfile -t planetwars .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/planetwars UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --no-install-project
COPY . .
RUN uv sync --frozen --no-default-groups --no-editable

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /data planetwars
COPY --from=build /opt/planetwars /opt/planetwars
ENV PATH=/opt/planetwars/bin:$PATH PLANETWARS_HOME=/data
USER planetwars
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["planetwars"]
CMD ["serve", "--host", "0.0.0.0"]
