# Each folder is a library. It may include only the folders after USES, and those must stand above
# it, so there is no cycle. scripts/lint checks the includes. cmake/libraries.cmake finds LIBRARIES.
add_folder(base LIBRARIES boost boost_url libarchive spdlog yaml_cpp)
add_folder(os USES base LIBRARIES boost operating_system)
add_folder(jinja USES base LIBRARIES boost)
add_folder(variant USES base jinja)
add_folder(recipe USES base jinja variant LIBRARIES json)
add_folder(plan USES base recipe variant)
add_folder(spec USES base jinja plan recipe variant LIBRARIES json)
add_folder(init USES base variant LIBRARIES toml)
add_folder(ci USES base jinja plan spec variant LIBRARIES boost)
add_folder(diagnose USES base jinja LIBRARIES boost json re2)
add_folder(place USES base os LIBRARIES json)
add_folder(project USES base ci os plan spec)
add_folder(rerender USES base ci os plan project spec)
add_folder(lint USES base diagnose jinja place plan project recipe rerender spec variant)
add_folder(graph USES base plan spec)
add_folder(engine USES base ci os plan LIBRARIES json)
add_folder(state USES base engine graph os LIBRARIES json)
add_folder(run
  USES base ci diagnose engine graph jinja lint os place plan project recipe spec state variant
  LIBRARIES json)
add_folder(report USES base diagnose graph run LIBRARIES json)
add_folder(cli
  USES base ci diagnose init lint os place plan project report rerender run spec
  LIBRARIES json)
