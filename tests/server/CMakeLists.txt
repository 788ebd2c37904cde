bivouac_test(server DEPENDS bivouac LIBRARIES rig)
