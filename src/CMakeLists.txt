# Each folder is a library. It may include only the folders after USES, and those must stand above
# it, so there is no cycle. scripts/lint checks the includes. cmake/libraries.cmake finds LIBRARIES.
add_folder(base LIBRARIES boost boost_url libarchive spdlog threads yaml_cpp)
add_folder(os USES base LIBRARIES boost operating_system)
add_folder(jinja USES base LIBRARIES boost)
add_folder(variant USES base jinja)
add_folder(recipe USES base jinja variant LIBRARIES json)
add_folder(plan USES base recipe variant)
add_folder(spec USES base jinja plan recipe variant LIBRARIES json)
add_folder(init USES base os variant LIBRARIES re2 toml)
add_folder(ci USES base jinja plan spec variant LIBRARIES boost)
add_folder(diagnose USES base jinja LIBRARIES boost json re2)
add_folder(place USES base os LIBRARIES json)
add_folder(project USES base ci os place plan recipe spec variant)
add_folder(convert USES base jinja plan project recipe spec variant)
add_folder(rerender USES base ci os plan project spec)
add_folder(lint USES base diagnose jinja os place plan project recipe rerender spec variant)
add_folder(engine USES base ci os plan recipe variant LIBRARIES json)
add_folder(graph USES base engine plan spec)
add_folder(state USES base engine graph os place LIBRARIES json)
add_folder(run
  USES base ci diagnose engine graph lint os place project recipe spec state
  LIBRARIES json)
add_folder(report USES base ci diagnose graph jinja os run state LIBRARIES json)
add_folder(ci_step USES base os place state LIBRARIES json)
add_folder(cli
  USES base ci_step convert diagnose graph init lint os place plan project report rerender run spec
  LIBRARIES json)
