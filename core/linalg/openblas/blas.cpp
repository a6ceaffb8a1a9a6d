#include "core/linalg/blas.h"

#include <mutex>

#include <cblas.h>
#include <lapacke.h>

namespace bochner::blas {
namespace {

/// While any of these lives, OpenBLAS runs each call on its caller's thread; afterwards it is as it
/// was found. OpenBLAS's serial build shares its buffers without locks, so there the callers take
/// turns.
class BlasCall {
 public:
  BlasCall() : turn_(mutex) {
    if (callers++ == 0 && (foundThreads = openblas_get_num_threads()) != 1)
      openblas_set_num_threads(1);
    if (openblas_get_parallel() != OPENBLAS_SEQUENTIAL) turn_.unlock();
  }
  ~BlasCall() {
    if (!turn_) turn_.lock();
    if (--callers == 0 && foundThreads != 1) openblas_set_num_threads(foundThreads);
  }
  BlasCall(const BlasCall&) = delete;
  BlasCall& operator=(const BlasCall&) = delete;

 private:
  static inline std::mutex mutex;
  static inline int callers = 0;
  static inline int foundThreads = 1;
  std::unique_lock<std::mutex> turn_;
};

int narrow(Index size) {
  return static_cast<int>(size);
}

template <class View>
int stride(const View& view) {
  return narrow(std::max<Index>({1, view.rows(), view.outerStride()}));
}

CBLAS_TRANSPOSE transposedIf(bool transposed) {
  return transposed ? CblasTrans : CblasNoTrans;
}

template <class Real, class Gemm, class Gemv>
void multiplyWith(Gemm gemm, Gemv gemv, Product product, const ConstRefOf<Real>& a,
                  const ConstRefOf<Real>& b, RefOf<Real>& c, Real alpha, Real beta) {
  const BlasCall call;
  const bool transposeA = product == Product::AtB;
  if (c.cols() == 1 && product != Product::ABt) {
    // gemv spares gemm's packing of a, but some of its kernels read c even when beta is 0.
    if (beta == 0) c.setZero();
    gemv(CblasColMajor, transposedIf(transposeA), narrow(a.rows()), narrow(a.cols()), alpha,
         a.data(), stride(a), b.data(), 1, beta, c.data(), 1);
    return;
  }
  gemm(CblasColMajor, transposedIf(transposeA), transposedIf(product == Product::ABt),
       narrow(c.rows()), narrow(c.cols()), narrow(transposeA ? a.rows() : a.cols()), alpha,
       a.data(), stride(a), b.data(), stride(b), beta, c.data(), stride(c));
}

template <class Real, class Syrk>
void squareWith(Syrk syrk, Product product, const ConstRefOf<Real>& a, RefOf<Real>& c, Real alpha,
                Real beta) {
  const BlasCall call;
  const bool transposeA = product == Product::AtB;
  syrk(CblasColMajor, CblasLower, transposedIf(transposeA), narrow(c.rows()),
       narrow(transposeA ? a.rows() : a.cols()), alpha, a.data(), stride(a), beta, c.data(),
       stride(c));
}

}  // namespace

void multiply(Product product, const ConstRefOf<double>& a, const ConstRefOf<double>& b,
              RefOf<double> c, double alpha, double beta) {
  multiplyWith<double>(cblas_dgemm, cblas_dgemv, product, a, b, c, alpha, beta);
}

void multiply(Product product, const ConstRefOf<float>& a, const ConstRefOf<float>& b,
              RefOf<float> c, float alpha, float beta) {
  multiplyWith<float>(cblas_sgemm, cblas_sgemv, product, a, b, c, alpha, beta);
}

void square(Product product, const ConstRefOf<double>& a, RefOf<double> c, double alpha,
            double beta) {
  squareWith<double>(cblas_dsyrk, product, a, c, alpha, beta);
}

void square(Product product, const ConstRefOf<float>& a, RefOf<float> c, float alpha, float beta) {
  squareWith<float>(cblas_ssyrk, product, a, c, alpha, beta);
}

bool factor(MatrixRef a) {
  const BlasCall call;
  return LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', narrow(a.rows()), a.data(), stride(a)) == 0;
}

bool diagonalise(MatrixRef a, Vector& values) {
  values.resize(a.rows());
  const BlasCall call;
  return LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'L', narrow(a.rows()), a.data(), stride(a),
                        values.data()) == 0;
}

void subtractSymmetrised(const ConstMatrixRef& a, const ConstMatrixRef& b, MatrixRef c) {
  const BlasCall call;
  cblas_dsyr2k(CblasColMajor, CblasLower, CblasNoTrans, narrow(c.rows()), narrow(a.cols()), -1,
               a.data(), stride(a), b.data(), stride(b), 1, c.data(), stride(c));
}

void solveTriangular(Solve solve, const ConstMatrixRef& lower, MatrixRef b) {
  const BlasCall call;
  if (b.cols() == 1 && solve != Solve::RightLt) {
    // trsv spares trsm's packing of L.
    return cblas_dtrsv(CblasColMajor, CblasLower, transposedIf(solve == Solve::LeftLt),
                       CblasNonUnit, narrow(b.rows()), lower.data(), stride(lower), b.data(), 1);
  }
  cblas_dtrsm(CblasColMajor, solve == Solve::RightLt ? CblasRight : CblasLeft, CblasLower,
              transposedIf(solve != Solve::LeftL), CblasNonUnit, narrow(b.rows()), narrow(b.cols()),
              1, lower.data(), stride(lower), b.data(), stride(b));
}

std::string kernelName() {
  return openblas_get_corename();
}

}  // namespace bochner::blas
