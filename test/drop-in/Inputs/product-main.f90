! Prints a digest of the product; with an argument, its best time in microseconds too.
program main
  integer, parameter :: n = 203
  real :: a(n, n), b(n, n), c(n, n)
  integer :: i, round
  integer(8) :: start, finish, rate, best
  a = reshape([(sin(real(i)), i = 1, n * n)], [n, n])
  b = 1 / (2 + transpose(a))
  c = 0
  call multiply(c, a, b, n)
  print *, 'digest', sum(int(transfer(c, [0]), 8))
  if (command_argument_count() > 0) then
    best = huge(best)
    do round = 1, 50
      call system_clock(start, rate)
      call multiply(c, a, b, n)
      call system_clock(finish)
      best = min(best, finish - start)
    end do
    print *, 'multiply', 1e6 * best / rate
  end if
end program
