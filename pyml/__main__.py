from pyml.commands.main import main

raise SystemExit(main())
