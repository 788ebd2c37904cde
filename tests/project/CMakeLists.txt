bivouac_test(project)
