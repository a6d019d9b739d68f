// Prints the bits of products and factorisations from Eigen's scalar code.
#define EIGEN_DONT_VECTORIZE
// Block sizes, and so the order of sums, must not depend on the processor.
#define EIGEN_NO_CPUID
#include <eigen3/Eigen/Cholesky>
#include <eigen3/Eigen/LU>
#include <eigen3/Eigen/QR>

#include <cstdio>
#include <string_view>

namespace {

template <typename Matrix> void print(const char *name, const Matrix &matrix) {
  const std::string_view bytes(reinterpret_cast<const char *>(matrix.data()),
                               matrix.size() * sizeof(*matrix.data()));
  std::printf("%s %ld %zx\n", name, matrix.rows(), std::hash<std::string_view>()(bytes));
}

} // namespace

int main() {
  using Eigen::MatrixXd;
  using Eigen::VectorXd;
  for (const int size : {1, 2, 3, 7, 16, 33, 70}) {
    const MatrixXd a = MatrixXd::NullaryExpr(size, size, [](Eigen::Index row, Eigen::Index column) {
      return static_cast<double>((row * 37 + column * column * 11) % 29) / 7 + (row == column ? 9 : 0);
    });
    const VectorXd b = a.rowwise().sum() - a.colwise().maxCoeff().transpose();
    const MatrixXd gram = a.transpose() * a;
    const Eigen::MatrixXi whole = a.cast<int>();
    print("product", gram);
    print("integers", Eigen::MatrixXi(whole.lazyProduct(whole.reverse())));
    print("elements", Eigen::ArrayXXf((a.array() > 2).select(a.array().sqrt(), -a.array()).cast<float>()));
    print("lu", VectorXd(a.partialPivLu().solve(b)));
    print("cholesky", VectorXd(gram.llt().solve(b)));
    print("qr", a.householderQr().matrixQR());
  }
}
