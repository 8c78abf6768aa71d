"""Tables, processes and terminals for the tests, the tools and the benchmarks to drive."""
