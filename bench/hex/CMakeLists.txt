bivouac_benchmark(hex games)
