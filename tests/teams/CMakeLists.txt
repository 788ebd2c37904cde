bivouac_test(teams ALSO_ON_POSTGRES DEPENDS bivouac LIBRARIES rig)
