package io.tablerock.protocol.payload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tablerock.protocol.model.ByteWriter;
import java.math.BigDecimal;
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
                .mapToDouble(i -> Math.rint(random.nextGaussian() * 1000) / Math.pow(10, i % 30 - 17));
        DoubleStream.concat(anyBits, everyday).forEach(number -> {
            ByteWriter out = new ByteWriter(0);
            ValueText.writeDouble(out, number);
            String text = out.toString();
            assertThat(new BigDecimal(text)).isEqualByComparingTo(NumberOutput.toString(number, true));
            assertThat(Double.parseDouble(text)).isEqualTo(number);
            assertThat(text).matches("-?\\d+\\.\\d+(E[+-]\\d+)?");
        });
    }
}
