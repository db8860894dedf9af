seeds: 1
architectures:
  a: {command: [sh, job, "1", "{seed}"], files: [job]}
  b: {command: [sh, job, "2", "{seed}", wait], files: [job]}
