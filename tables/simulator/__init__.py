"""A seeded casino floor, dealt by the real engine, for the demo, the tests and the benchmarks."""
