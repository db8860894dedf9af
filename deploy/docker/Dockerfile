# fairsweep's two images. Each holds all four programs. From the top of a checkout:
#
#   docker build --file deploy/docker/Dockerfile --target cpu --tag fairsweep .
#   docker build --file deploy/docker/Dockerfile --target cuda --tag fairsweep-cuda .

FROM debian:13-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl openssl \
    && rm -rf /var/lib/apt/lists/*

FROM base AS source
ENV MAMBA_ROOT_PREFIX=/root/.cache/fairsweep/mamba
COPY . /src

# The cache holds the packages and ccache, so a later build compiles only what changed.
FROM source AS build-cpu
RUN --mount=type=cache,id=fairsweep,target=/root/.cache/fairsweep,sharing=locked \
    /src/deploy/docker/build.sh /opt/fairsweep

FROM source AS build-cuda
RUN --mount=type=cache,id=fairsweep,target=/root/.cache/fairsweep,sharing=locked \
    /src/deploy/docker/build.sh /opt/fairsweep --cuda

FROM base AS runtime
RUN groupadd --gid 10001 fairsweep \
    && useradd --uid 10001 --gid 10001 --create-home --shell /usr/sbin/nologin fairsweep \
    && install --directory --owner 10001 --group 10001 /var/cache/fairsweep
ENV PATH=/opt/fairsweep/bin:/usr/local/bin:/usr/bin:/bin XDG_CACHE_HOME=/var/cache
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /home/fairsweep
CMD ["fairsweep", "--help"]

# CUDA's libraries are in the prefix. The container runtime adds the driver's, on some clusters
# under /usr/local/nvidia.
FROM runtime AS cuda
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility LD_LIBRARY_PATH=/usr/local/nvidia/lib64
COPY --from=build-cuda /opt/fairsweep /opt/fairsweep

FROM runtime AS cpu
COPY --from=build-cpu /opt/fairsweep /opt/fairsweep
