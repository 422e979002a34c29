from xt_assets.cli import main

main()
