# The header that declares a name of the C++, C or POSIX library.
algorithm: >-
  sort stable_sort find_if count_if copy_if copy_n remove_if transform for_each all_of any_of none_of min_element
  max_element lower_bound upper_bound binary_search reverse unique fill_n shuffle clamp min max find replace
array: array
atomic: atomic atomic_bool atomic_int
bitset: bitset
chrono: chrono
condition_variable: condition_variable
deque: deque
exception: exception_ptr current_exception terminate
fstream: ifstream ofstream fstream
functional: function bind mem_fn placeholders reference_wrapper
future: future promise async
iomanip: setw setprecision setfill put_time
iostream: cout cerr cin endl
iterator: back_inserter ostream_iterator istream_iterator
limits: numeric_limits
list: list
map: map multimap
memory: unique_ptr shared_ptr weak_ptr make_shared enable_shared_from_this
mutex: mutex lock_guard unique_lock recursive_mutex once_flag call_once
numeric: accumulate iota inner_product partial_sum
queue: queue priority_queue
random: mt19937 random_device uniform_int_distribution uniform_real_distribution normal_distribution
set: set multiset
sstream: stringstream ostringstream istringstream
stdexcept: runtime_error logic_error invalid_argument out_of_range length_error domain_error overflow_error
string: string wstring to_string stoi stod getline
thread: thread this_thread sleep_for
tuple: tuple make_tuple tie
unordered_map: unordered_map
unordered_set: unordered_set
utility: exchange pair make_pair
vector: vector
assert.h: assert
ctype.h: isalpha isdigit isspace isalnum toupper tolower
errno.h: errno EINVAL ENOMEM ENOENT EINTR ERANGE
float.h: DBL_MAX FLT_MAX DBL_MIN FLT_MIN DBL_EPSILON FLT_EPSILON
inttypes.h: PRId64 PRIu64 PRIx64 PRIu32
limits.h: INT_MAX INT_MIN UINT_MAX LONG_MAX ULONG_MAX CHAR_BIT PATH_MAX UCHAR_MAX
math.h: sqrt sqrtf pow powf fabs fabsf floor ceil isnan isinf isfinite log2 fmod
pthread.h: pthread_*
signal.h: sigaction sigset_t SIGINT SIGTERM
stdarg.h: va_list va_start va_end
stddef.h: size_t ptrdiff_t NULL offsetof nullptr_t max_align_t
stdint.h: SIZE_MAX uint8_t uint16_t uint32_t uint64_t int8_t int16_t int32_t int64_t uintptr_t intptr_t
stdio.h: printf fprintf sprintf snprintf sscanf fopen fclose perror FILE EOF stderr stdout
stdlib.h: malloc calloc realloc free exit abort atoi atof getenv strtol strtod rand srand qsort EXIT_FAILURE EXIT_SUCCESS
string.h: memcpy memset memcmp memmove strlen strcmp strncmp strcpy strncpy strcat strchr strrchr strstr strdup strerror strtok
time.h: time_t localtime gmtime strftime clock_gettime nanosleep CLOCK_MONOTONIC CLOCK_REALTIME
fcntl.h: O_RDONLY O_WRONLY O_RDWR O_CREAT
sys/sysmacros.h: makedev major minor
sys/time.h: gettimeofday
sys/types.h: ssize_t pid_t off_t uint ulong u_int u_char
unistd.h: usleep sleep getpid getcwd chdir unlink fork isatty getopt optarg lseek sysconf readlink ftruncate
