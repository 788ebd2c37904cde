find_package(OpenSSL REQUIRED)
bivouac_test(notices ALSO_ON_POSTGRES DEPENDS bivouac LIBRARIES rig OpenSSL::SSL)
