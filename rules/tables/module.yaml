# The conda-forge package of a Python module that builds often import.
numpy: numpy NumPy Numpy
scipy: scipy
cython: Cython cython
pytorch: torch PyTorch pytorch Pytorch Torch
tensorflow: tensorflow TensorFlow
pybind11: pybind11
cffi: cffi _cffi_backend
setuptools: setuptools
setuptools-scm: setuptools_scm
setuptools-rust: setuptools_rust
scikit-build: skbuild
scikit-build-core: scikit_build_core
meson-python: mesonpy
poetry-core: poetry
flit-core: flit_core
pdm-backend: pdm
pyyaml: yaml PyYAML
jinja2: jinja2 Jinja2
mako: mako Mako
pillow: PIL
py-opencv: cv2
scikit-learn: sklearn
scikit-image: skimage
beautifulsoup4: bs4
python-dateutil: dateutil
pygobject: gi
pycairo: cairo
pyopenssl: OpenSSL
pyzmq: zmq
attrs: attr
protobuf: google.protobuf
empy: em
