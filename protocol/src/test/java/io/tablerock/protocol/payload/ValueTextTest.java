package io.tablerock.protocol.payload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Test
    void everyDoubleReadsBackExactlyAndLooksLikeADouble() {
        Random random = new Random(3);
        DoubleStream anyBits =
                random.longs(20_000).mapToDouble(Double::longBitsToDouble).filter(Double::isFinite);
        DoubleStream everyday = IntStream.range(0, 20_000)
                .mapToDouble(i -> Math.rint(random.nextGaussian() * 1000) * Math.pow(10, i % 30 - 12));
        DoubleStream.concat(anyBits, everyday).forEach(number -> {
            String text = ValueText.format(number);
            assertThat(Double.parseDouble(text)).isEqualTo(number);
            assertThat(text).matches("-?\\d+\\.\\d+(E[+-]\\d+)?");
        });
    }
}
