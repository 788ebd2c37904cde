bivouac_test(server rig)
add_dependencies(server_test bivouac)
