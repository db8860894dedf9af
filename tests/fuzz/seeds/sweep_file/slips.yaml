```yaml
name: "open
architectures:
	a: [1, {b: *c
